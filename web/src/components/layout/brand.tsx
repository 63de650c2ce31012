import { useSession } from '../../api/session.ts';
import classes from './brand.module.css';
import logo from './logo.svg';

export function Brand() {
  const { needsSetup, libraryName } = useSession().library;
  return (
    <span className={classes.brand}>
      <img src={logo} alt="" width={32} height={32} />
      <span>{needsSetup ? 'Lendonce' : libraryName}</span>
    </span>
  );
}
